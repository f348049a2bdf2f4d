// Somebody else's program has no business with what signs a live call. Windows ignores the case of a name.

const ANTHROPIC = /^ANTHROPIC_/i;
const CLOUD_CREDENTIALS = [
  /^AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|(SESSION|SECURITY)_TOKEN|WEB_IDENTITY_TOKEN_FILE)$/i,
  /^AWS_(BEARER_TOKEN|CONTAINER_CREDENTIALS|CONTAINER_AUTHORIZATION)_/i,
  /^(GOOGLE_APPLICATION_CREDENTIALS$|CLOUDSDK_AUTH_)/i,
  /^AZURE_(CLIENT_SECRET$|CLIENT_CERTIFICATE_|FEDERATED_TOKEN_FILE$)/i,
];

export function isWithheld(variable: string): boolean {
  return [ANTHROPIC, ...CLOUD_CREDENTIALS].some((pattern) => pattern.test(variable));
}

export function environmentForChild(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      (pair): pair is [string, string] => pair[1] !== undefined && !isWithheld(pair[0]),
    ),
  );
}

/**
 * For a config that asks for a variable by name, which is how a server that works on a cloud gets its credentials.
 * One of Anthropic's is empty, not missing, so that the server still starts.
 */
export function variableForChild(name: string, fallback?: string): string | undefined {
  return ANTHROPIC.test(name) ? (fallback ?? '') : (process.env[name] ?? fallback);
}
