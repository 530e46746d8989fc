// Telling secrets by their looks, a URL's password, and making new secrets.

const secretLooks = [
  /:\/\/[^:]*:.*@|@tcp\(|PRIVATE KEY|^B(earer|asic) \S{13}/s,
  /^https:\/\/.*(hook|\/bot)/,
  /(key|token|pass|pwd?|secret|salt|pepper|cred|mnemonic|bearer|cookie|authoriz|jwt|conn|dsn|hook)[\w-]{0,64}["'\\ ]{0,64}(=|:(?![/\d]))/i,
  /(?<![a-z])(pat|p?sk|pin|iv|sig|signature)\d*["'\\ ]{0,64}[=:]/i,
  /(key|token|pass|pwd?|secret)\w{0,64}["']:/i,
];

/**
 * Errs towards masking: it has none of the server's lists of names and vendors.
 * @param {string} text
 */
function looksSecret(text) {
  const random = /^[^ /]{20,}$/.test(text) && (/[A-Za-z\d]{16}/.test(text) || (text.match(/[a-z][A-Z]|[A-Za-z]\d/g) ?? []).length >= 4);
  return random || secretLooks.some((look) => look.test(text));
}

/**
 * Takes the password out of a URL that leaves no doubt where it is. Any other is shown or hidden whole.
 * @param {string} url
 */
function splitPassword(url) {
  const [, scheme, user, written, place] = /^([\w+.:-]+:\/\/)([^:@/?#$\s]*):([^/?#$\s]+)@([^@]*)$/.exec(url) ?? [];
  const rest = scheme + (user && `${user}@`) + place;
  if (!written || looksSecret(rest)) return undefined;
  try {
    return { rest, password: decodeURIComponent(written) };
  } catch {
    // A "%" that starts no escape is itself, but bytes that are not UTF-8 cannot be held as text.
    return /%(?![\da-f]{2})/i.test(written) ? { rest, password: written } : undefined;
  }
}

/**
 * @param {string} url one without a password
 * @param {string} written the password, encoded
 */
function joinPassword(url, written) {
  const [, scheme, user = "", place] = /^([\w+.:-]+:\/\/)(?:([^:@/?#$\s]*)@)?([^@]*)$/.exec(url) ?? [];
  return scheme && `${scheme}${user}:${written}@${place}`;
}

/** @param {string} password */
function encodePassword(password) {
  return encodeURIComponent(password.toWellFormed()).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** @param {number} count */
function randomBytes(count) {
  return [...crypto.getRandomValues(new Uint8Array(count))];
}

/** @type {Record<string, (count: number) => string>} each gives at least as many characters as it takes bytes */
const encodings = {
  hex: (count) => randomBytes(count).map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  base64: (count) => btoa(String.fromCharCode(...randomBytes(count))),
  "base64url-padded": (count) => encodings.base64(count).replaceAll("+", "-").replaceAll("/", "_"),
  base64url: (count) => encodings["base64url-padded"](count).replaceAll("=", ""),
  uuid: () => encodings.hex(16).replace(/(.{8})(.{4}).(.{3})(.)(.{3})/, (_, a, b, c, variant, d) => `${a}-${b}-4${c}-${"89ab"[parseInt(variant, 16) % 4]}${d}-`),

  // Dropping the other two characters of base64, unlike a remainder, keeps all equally likely.
  alphanumeric(count) {
    let text = "";
    while (text.length < count) text += encodings.base64(48).replace(/[+/]/g, "");
    return text.slice(0, count);
  },
};

/** @param {Recipe} recipe */
function newSecret({ bytes, length, encoding = "base64url", prefix = "" }) {
  const secret = encodings[encoding](bytes ?? length ?? 32);
  return prefix + (bytes || encoding === "uuid" ? secret : secret.slice(0, length));
}
