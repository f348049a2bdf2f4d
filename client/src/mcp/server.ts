export type McpServer = ProgramServer | HttpServer;

interface Named {
  name: string;
  disabled?: boolean;
  /** All that its config declares, whether or not this server uses them. */
  inputs?: Input[];
}

export interface ProgramServer extends Named {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** The variables that its config sets to null, which it does not inherit. */
  unsetEnv?: string[];
  cwd?: string | undefined;
  envFile?: string | undefined;
}

export interface HttpServer extends Named {
  url: string;
  headers: Record<string, string>;
  /** It speaks the older HTTP+SSE transport, so Streamable HTTP is not tried. */
  isSse?: boolean;
}

/** What `${input:id}` stands for. */
export interface Input {
  id: string;
  description?: string | undefined;
  default?: string | undefined;
  /** Unknown for an input that its config does not declare. */
  isPassword?: boolean;
}

/** Shows the user the page on which to sign in to a server. The address is http or https, and `over` ends with the sign-in. */
export type OpenBrowser = (url: URL, serverName: string, over: AbortSignal) => void | Promise<void>;
