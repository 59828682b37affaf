/** Unpacks a gzipped file, given as bytes or in base64.
 * @param {string | BlobPart} packed @param {string} type Its media type. */
export function gunzip(packed, type = "") {
  const binary = typeof packed === "string" ? atob(packed) : null;
  const bytes = binary ? new Uint8Array(binary.length).map((_, k) => binary.charCodeAt(k)) : packed;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } }).blob();
}
