/** Firefox and WebKit open a file that is cut short without complaint, so its bytes must tell. */

const [MARKER, START_OF_IMAGE, END_OF_IMAGE, START_OF_SCAN] = [0xff, 0xd8, 0xd9, 0xda];
const codes = (text: string) => [...text].map((letter) => letter.charCodeAt(0));

const hasAt = (bytes: Uint8Array, wanted: number[], at: number) =>
  wanted.every((byte, offset) => bytes[at + offset] === byte);

function hasFrom(bytes: Uint8Array, wanted: number[], from: number) {
  for (let at = from; (at = bytes.indexOf(wanted[0], at)) >= 0; at++) {
    if (hasAt(bytes, wanted, at)) return true;
  }
  return false;
}

/** Where a JPEG's headers end. They may hold a thumbnail, which has an end marker of its own. */
function afterHeaders(bytes: Uint8Array) {
  let at = 2;
  while (bytes[at] === MARKER && bytes[at + 1] !== START_OF_SCAN) {
    const isPadding = bytes[at + 1] === MARKER;
    at += isPadding ? 1 : 2 + ((bytes[at + 2] << 8) | bytes[at + 3]);
  }
  return at;
}

/** Whether a JPEG or PNG lacks its end. That need not come last: phones append videos. */
export function isCutShort(bytes: Uint8Array): boolean {
  if (hasAt(bytes, [MARKER, START_OF_IMAGE], 0)) {
    return !hasFrom(bytes, [MARKER, END_OF_IMAGE], afterHeaders(bytes));
  }
  return hasAt(bytes, codes("\x89PNG"), 0) && !hasFrom(bytes, codes("IEND"), 0);
}
