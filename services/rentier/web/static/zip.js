// Packs files as a zip archive.

const [GZIP_HEADER, GZIP_TRAILER] = [10, 8];
const [ZIP_VERSION, NAMES_ARE_UTF8, DEFLATED, FIRST_DATE] = [20, 0x800, 8, 0x21];

const shorts = (...values) => new Uint8Array(values.flatMap((value) => [value & 255, (value >> 8) & 255]));
const longs = (...values) => shorts(...values.flatMap((value) => [value & 0xffff, value >>> 16]));

/** `files` are [path, Blob]. gzip gives both things that an entry needs: the deflated bytes, and after them their CRC-32. */
export async function zipOf(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, file] of files) {
    const gzip = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
    const [name, data, crc] = [new TextEncoder().encode(path), gzip.slice(GZIP_HEADER, -GZIP_TRAILER), gzip.slice(-GZIP_TRAILER, -4)];
    const facts = [shorts(ZIP_VERSION, NAMES_ARE_UTF8, DEFLATED, 0, FIRST_DATE), crc, longs(data.size, file.size), shorts(name.length, 0)];
    entries.push(new Blob([longs(0x04034b50), ...facts, name, data]));
    directory.push(longs(0x02014b50), shorts(ZIP_VERSION), ...facts, shorts(0, 0, 0), longs(0, offset), name);
    offset += entries.at(-1).size;
  }
  const listing = new Blob(directory);
  return new Blob([...entries, listing, longs(0x06054b50), shorts(0, 0, files.length, files.length), longs(listing.size, offset), shorts(0)]);
}
