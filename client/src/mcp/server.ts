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
