// Turns the arrays that page.py packed back into typed arrays.

const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, int16: Int16Array, int32: Int32Array, float32: Float32Array };

async function unpackArray({ dtype, stride, packed }) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const array = new ARRAYS[dtype](await new Response(stream).arrayBuffer());
  if (stride) for (let i = stride; i < array.length; i++) array[i] += array[i - stride];
  return array;
}

async function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if ("packed" in value) return unpackArray(value);
  const nested = Object.keys(value).filter((key) => typeof value[key] === "object");
  await Promise.all(nested.map(async (key) => (value[key] = await unpack(value[key]))));
  return value;
}
