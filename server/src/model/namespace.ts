/** A shared verb groups tools by what they do, not by where they belong. */
const VERBS = new Set(
  `accept activate add adjust analyse analyze append apply approve archive ask assign attach authenticate authorize ban
  batch begin book browse build bulk buy calculate call can cancel capture change check choose classify clean cleanup
  clear click clone close collect commit compare compile complete compress compute configure confirm connect convert copy
  count crawl create deactivate debug decline decode decompile decrypt define delete deploy describe destroy detach detect
  disable disconnect discover dismiss display do download drag draw drop dump duplicate edit enable encode encrypt end
  ensure estimate evaluate exec execute explain explore export extract fetch fill filter find finish fix follow fork
  format forward gen generate get give go grant has hide hover identify import init initialize initiate insert inspect
  install invite invoke is join kill launch leave link list load locate lock look lookup make manage mark measure merge
  migrate modify move mute navigate notify open optimize parse patch pause perform pin place play plot poll post predict
  prepare press preview print process provide publish pull purge push put query read receive recommend reconnect record
  redo refresh refund register reject release reload remove rename render reopen reorder replace reply request rerun
  reset resize resolve respond restart restore resume retrieve retry reverse revert review revoke rollback rotate run save
  scaffold scale scan schedule scrape scroll search select sell send set setup share show shutdown sign simulate sort
  speak split stake start stop submit subscribe suggest summarise summarize swap switch sync take terminate test toggle
  track train transcribe transfer transform translate trash trigger type unarchive unassign unban unblock undo unfollow
  uninstall unlink unlock unmute unpin unpublish unstake unsubscribe untrash update upgrade upload upsert use validate
  verify view visualize wait watch write`.split(/\s+/),
);

/** `slack` for `slack_post_message`, and `mcp__github` for `mcp__github__get_me`. */
export function namespaceOf(name: string): string | undefined {
  // Two underscores mark a namespace whatever it is called.
  const marked = /^((?:mcp__)?.+?)__/.exec(name)?.[1];
  if (marked !== undefined) return marked;
  const prefix = /^([^_.-]+)[_.-]/.exec(name)?.[1];
  // Of `getUser_v2`, the verb is `get`.
  const word = prefix && (/^[a-z]+(?=[A-Z])/.exec(prefix)?.[0] ?? prefix.toLowerCase());
  return word === undefined || VERBS.has(word) ? undefined : prefix;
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
