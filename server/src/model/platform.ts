import type { PlatformId } from '../api/platforms.ts';
import type { Targets } from '../api/target.ts';
import { asString } from '../shared/json.ts';
import type { Envelope } from './envelope.ts';

/** A flag wins over the request, and the request over the settings, which still choose among those that it fits. */
export function platformOf(envelope: Envelope | undefined, { flags, project }: Targets): PlatformId {
  const fitting = envelope ? platformsFitting(envelope) : [];
  const isSettingFit = fitting.length === 0 || fitting.some((id) => id === project.platform);
  return flags.platform ?? (isSettingFit ? project.platform : undefined) ?? fitting[0] ?? 'anthropic';
}

/** The likeliest comes first. Empty for a request that shows nothing of its platform. */
function platformsFitting({ value, isConverse }: Envelope): PlatformId[] {
  if (isConverse) return ['bedrock-converse'];
  const version = asString(value.anthropic_version) ?? '';
  const model = asString(value.model) ?? '';
  if (version.startsWith('bedrock')) return ['bedrock'];
  // InvokeModel needs a region before a current model's id, and had a version after an older one's.
  if (/^anthropic\.claude(?!.*-v\d)/.test(model)) return ['bedrock-messages', 'bedrock'];
  if (/(^|[./])anthropic\.claude/.test(model)) return ['bedrock', 'bedrock-messages'];
  if (version.startsWith('vertex') || /^claude.*@\d{8}$/.test(model)) return ['vertex'];
  // These two take the model in the address, and the version in the body.
  return /^\d{4}-/.test(version) && !('model' in value) ? ['bedrock-or-vertex', 'bedrock', 'vertex'] : [];
}
