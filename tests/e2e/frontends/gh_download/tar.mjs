// Writes .tar.gz files by hand, since tar itself declines to make the unsafe ones.
import { gzipSync } from "node:zlib";

const BLOCK = 512;
const TYPES = { file: "0", hardlink: "1", symlink: "2", folder: "5", fifo: "6" };

function header({ path, type = "file", target = "", content = "", size = content.length }) {
  const block = Buffer.alloc(BLOCK);
  const octal = (number, width) => number.toString(8).padStart(width, "0");
  const fields = [
    [0, path],
    [100, octal(0o755, 7)],
    [124, octal(size, 11)],
    [148, " ".repeat(8)],
    [156, TYPES[type]],
    [157, target],
    [257, "ustar\x0000"],
  ];
  for (const [offset, text] of fields) block.write(text, offset);
  const sum = block.reduce((total, byte) => total + byte);
  block.write(`${octal(sum, 6)}\0`, 148);
  return block;
}

/** Each entry has a `path`, and may have a `type`, a `target`, a `content` and a false `size`. */
export function tarball(entries) {
  const blocks = entries.flatMap((entry) => {
    const content = Buffer.from(entry.content ?? "");
    return [header(entry), content, Buffer.alloc(-content.length & (BLOCK - 1))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}
