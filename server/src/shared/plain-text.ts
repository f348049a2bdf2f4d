/** VS Code's notifications turn `[text](command:…)` into a link, and its quick picks `$(name)` into an icon. */
export function asPlainText(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}
