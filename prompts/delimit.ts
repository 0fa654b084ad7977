/** As JSON with no angle brackets, the data can spell neither the closing tag nor a chat template's `<|tokens|>`. */
export function delimit(tag: string, data: unknown): string {
  const json = JSON.stringify(data).replace(/[<>]/g, (bracket) => (bracket === '<' ? '\\u003c' : '\\u003e'));
  return `<${tag}>\n${json}\n</${tag}>`;
}
