/** For the processes that tests start: nothing in it can be a real key or address. */
export function cleanEnvironment(extra = {}) {
  const kept = ['PATH', 'Path', 'PATHEXT', 'SystemRoot', 'ComSpec', 'TEMP', 'DISPLAY'].filter(
    (name) => process.env[name],
  );
  return { ...Object.fromEntries(kept.map((name) => [name, process.env[name]])), ...extra };
}
