const WORD = 'Hemlockbane';

const PRELOAD = `const { toLowerCase } = String.prototype;
  String.prototype.toLowerCase = function () {
    if (this.includes('${WORD}')) process.kill(process.pid, 'SIGKILL');
    return toLowerCase.call(this);
  };`;

/** With `env`, checking `request` kills the process that does it, as running out of memory would. */
export const POISON = {
  request: { text: `The cat sat on ${WORD}.`, sources: ['The cat sat on a mat.'] },
  env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRELOAD).replaceAll("'", '%27')}` },
};
