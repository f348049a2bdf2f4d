export const DEFAULT_MODEL = 'claude-haiku-5-5';

export const DEFAULT_BASE_URL = 'https://api.anthropic.com';
