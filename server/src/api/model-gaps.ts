import { absent, doubtful, type Gap } from './gap.ts';
import type { Model } from './models.ts';
import type { PlatformId } from './platforms.ts';
import { builtInType } from './tool-types.ts';

/** For which models a refusal is documented, and for which it is only likely, as it is for their successors. */
interface Refusers {
  documented: (model: Model, platform: PlatformId) => boolean;
  likely?: (model: Model, platform: PlatformId) => boolean;
}

const takesOnlyComputerToolset = ({ version }: Model): boolean => version === 5.5 || version === 5.2;
const OLD_EDITOR: Refusers = { documented: ({ version }) => version >= 5, likely: ({ version }) => version >= 4.5 };

const REFUSERS = new Map<string, Refusers>(
  Object.entries({
    computer_20241022: { documented: ({ id }) => id === 'claude-sonnet-5', likely: ({ version }) => version >= 5 },
    computer_20250124: { documented: takesOnlyComputerToolset, likely: ({ version }) => version > 5.5 },
    computer_20251124: {
      documented: (model, platform) => platform === 'anthropic' && takesOnlyComputerToolset(model),
      likely: ({ version }, platform) => platform === 'anthropic' && version > 5.5,
    },
    text_editor_20250124: OLD_EDITOR,
    text_editor_20250429: OLD_EDITOR,
    browser_toolset_20260801: { documented: ({ version }) => version < 4.8 },
  } satisfies Record<string, Refusers>),
);

export function typeGapOf(model: Model, type: string, platform: PlatformId): Gap | undefined {
  if (builtInType(type)?.search)
    return model.toolSearch ? undefined : absent(`${model.id} does not support tool search`);
  const { documented, likely } = REFUSERS.get(type) ?? {};
  if (documented?.(model, platform)) return absent(`${model.id} does not support the tool type "${type}"`);
  return likely?.(model, platform) ? doubtful(`${model.id} may not support the tool type "${type}"`) : undefined;
}
