// Undoes Packed.java.

export async function unpack({ count, base64 }) {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Float64Array(count);
  // Every platform that has a browser is little-endian, so the leading byte of a double is its last.
  const bytes = new Uint8Array(values.buffer);
  for (let plane = 0; plane * count < planes.length; plane++) {
    for (let i = 0; i < count; i++) bytes[8 * i + 7 - plane] = planes[plane * count + i];
  }
  return values;
}
