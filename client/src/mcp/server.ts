export type McpServer = {
  name: string;
  disabled?: boolean;
  /** The ids of the inputs that its config marks as passwords. */
  passwordInputs?: string[];
} & (
  | {
      command: string;
      args: string[];
      env: Record<string, string>;
      cwd?: string | undefined;
      envFile?: string | undefined;
    }
  | { url: string; headers: Record<string, string> }
);

/** Shows the user the page on which to sign in to a server. The address is always http or https. */
export type OpenBrowser = (url: URL, serverName: string) => void | Promise<void>;
