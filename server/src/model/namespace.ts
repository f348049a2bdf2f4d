/** A shared verb groups tools by what they do, not by where they belong. */
const VERBS = new Set(
  `add assign browse calculate cancel check close convert create delete describe download edit execute export fetch find
  generate get import list load manage mark merge move open post push put query read remove request resolve retrieve run
  save search send set show start stop submit update upload validate view write`.split(/\s+/),
);

/** `slack` for `slack_post_message`, and `mcp__github` for `mcp__github__get_me`. */
export function namespaceOf(name: string): string | undefined {
  const prefix = (/^((?:mcp__)?.+?)__/.exec(name) ?? /^([^_.-]+)[_.-]/.exec(name))?.[1];
  return prefix === undefined || VERBS.has(prefix.toLowerCase()) ? undefined : prefix;
}

export function withPrefix(prefix: string | undefined, name: string): string {
  if (!prefix) return name;
  const start = /[_-]$/.test(prefix) ? prefix : `${prefix}_`;
  return name.toLowerCase().startsWith(start.toLowerCase()) ? name : start + name;
}

/** The name under which Claude Code offers a tool of an MCP server. */
export function clientNameOf(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}
