export type StageName = 'read' | 'gather' | 'judge' | 'weigh' | 'mend' | 'signals';

/** Runs some work of a stage under a tracer's eye. It is told nothing of the text. */
export type Stage = <Result>(name: StageName, work: () => Result) => Result;

export const untraced: Stage = (_name, work) => work();
