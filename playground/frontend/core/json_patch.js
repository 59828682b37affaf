/** Applies a patch from json_patch.py. What has not changed stays the very same object.
 * @param {any} old @param {any} patch @returns {any} */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const names = Object.keys(patch);
  if (names.length === 0) return old;
  const next = Array.isArray(old) ? [...old] : { ...old };
  for (const name of names) next[name] = patched(old[name], patch[name]);
  return next;
}
