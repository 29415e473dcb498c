// Files in memory, behind the part of Node's interface that Go's package syscall calls.

const constants = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65536,
};
const folderMode = 0o40755;
const fileMode = 0o100644;
const maxSize = 1 << 30;
let entriesMade = 0;

/** A file or a folder. */
class Entry {
  ino;
  size = 0;
  /** Zero beyond the size. */
  bytes = new Uint8Array();
  /** @type {Map<string, Entry> | undefined} */
  members;

  /** @param {boolean} [isFolder] */
  constructor(isFolder) {
    entriesMade++;
    this.ino = entriesMade;
    if (isFolder) this.members = new Map();
  }

  /** @param {number} size */
  resize(size) {
    if (size > maxSize) fail("EFBIG");
    if (size > this.bytes.length) {
      const grown = new Uint8Array(Math.min(maxSize, size * 2));
      grown.set(this.bytes);
      this.bytes = grown;
    }
    this.bytes.fill(0, size, this.size);
    this.size = size;
  }

  stat() {
    const { ino, size, members } = this;
    const now = Date.now();
    const times = { atimeMs: now, mtimeMs: now, ctimeMs: now };
    const unused = { dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, ...times };
    return { ...unused, ino, size, mode: members ? folderMode : fileMode, isDirectory: () => Boolean(members) };
  }
}

const root = new Entry(true);
root.members?.set("tmp", new Entry(true));
let cwd = "/";

/** @type {Map<number, {entry: Entry, at: number, appends?: boolean}>} */
const opened = new Map([0, 1, 2].map((fd) => [fd, { entry: new Entry(), at: 0 }]));
let lastOpened = 2;

/**
 * @param {string} code
 * @returns {never}
 */
function fail(code) {
  throw Object.assign(new Error(code), { code });
}

/** @param {string} name */
const resolve = (name) => (name.startsWith("/") ? name : `${cwd}/${name}`);

/**
 * Returns the folder that a path is in, its last name, and what is there.
 * @param {string} name
 */
function locate(name) {
  /** @type {string[]} */
  const names = [];
  for (const part of resolve(name).split("/")) {
    if (part === "..") names.pop();
    else if (part && part !== ".") names.push(part);
  }
  let folder = new Map([["", root]]);
  let last = "";
  for (const part of names) {
    folder = membersOf(folder.get(last));
    last = part;
  }
  return { folder, last, entry: folder.get(last) };
}

/** @param {Entry | undefined} entry */
const membersOf = (entry) => (entry ?? fail("ENOENT")).members ?? fail("ENOTDIR");
/** @param {string} name */
const find = (name) => locate(name).entry ?? fail("ENOENT");
/** @param {number} fd */
const handle = (fd) => opened.get(fd) ?? fail("EBADF");

/** @typedef {(fd: number, buffer: Uint8Array, offset: number, length: number, at: number | null) => number} Transfer */

/** @type {Transfer} */
function read(fd, buffer, offset, length, position) {
  const file = handle(fd);
  const from = position ?? file.at;
  const bytes = file.entry.bytes.subarray(from, Math.min(file.entry.size, from + length));
  buffer.set(bytes, offset);
  if (position === null) file.at += bytes.length;
  return bytes.length;
}

/** @type {Transfer} */
function write(fd, buffer, offset, length, position) {
  const file = handle(fd);
  const from = file.appends ? file.entry.size : (position ?? file.at);
  file.entry.resize(Math.max(file.entry.size, from + length));
  file.entry.bytes.set(buffer.subarray(offset, offset + length), from);
  if (position === null) file.at = from + length;
  return length;
}

const calls = {
  read,
  write,
  /** @type {(name: string, flags: number) => number} */
  open(name, flags) {
    const { folder, last, entry: existing } = locate(name);
    const entry = existing ?? (flags & constants.O_CREAT ? new Entry() : fail("ENOENT"));
    if (existing && flags & constants.O_EXCL) fail("EEXIST");
    if (flags & constants.O_DIRECTORY) membersOf(entry);
    if (entry.members && flags & (constants.O_WRONLY | constants.O_RDWR)) fail("EISDIR");
    if (flags & constants.O_TRUNC) entry.resize(0);
    folder.set(last, entry);
    lastOpened++;
    opened.set(lastOpened, { entry, at: 0, appends: Boolean(flags & constants.O_APPEND) });
    return lastOpened;
  },
  /** @param {string} name */
  mkdir(name) {
    const { folder, last, entry } = locate(name);
    if (entry) fail("EEXIST");
    folder.set(last, new Entry(true));
  },
  /** @param {string} name */
  unlink(name) {
    const { folder, last } = locate(name);
    if (find(name).members) fail("EISDIR");
    folder.delete(last);
  },
  /** @param {string} name */
  rmdir(name) {
    const { folder, last, entry } = locate(name);
    if (membersOf(entry).size > 0) fail("ENOTEMPTY");
    folder.delete(last);
  },
  /** @type {(from: string, to: string) => void} */
  rename(from, to) {
    const entry = find(from);
    const source = locate(from);
    const target = locate(to);
    source.folder.delete(source.last);
    target.folder.set(target.last, entry);
  },
  readdir: (/** @type {string} */ name) => [...membersOf(find(name)).keys()],
  readlink: (/** @type {string} */ name) => find(name) && fail("EINVAL"),
  stat: (/** @type {string} */ name) => find(name).stat(),
  lstat: (/** @type {string} */ name) => find(name).stat(),
  chmod: (/** @type {string} */ name) => void find(name),
  fstat: (/** @type {number} */ fd) => handle(fd).entry.stat(),
  fsync: (/** @type {number} */ fd) => void handle(fd),
  close: (/** @type {number} */ fd) => void opened.delete(fd),
  ftruncate: (/** @type {number} */ fd, /** @type {number} */ size) => handle(fd).entry.resize(size),
};

/**
 * Go gives each call a function for its error and its result.
 * @param {Function} call
 */
function withCallback(call) {
  return (/** @type {unknown[]} */ ...args) => {
    const done = /** @type {(error: unknown, result?: unknown) => void} */ (args.pop());
    let result;
    try {
      result = call(...args);
    } catch (error) {
      done(error instanceof RangeError ? { code: "ENOSPC" } : error);
      return;
    }
    done(null, result);
  };
}

export const fs = {
  ...Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withCallback(call)])),
  constants,
  /** @type {(fd: number, buffer: Uint8Array) => number} */
  writeSync: (fd, buffer) => write(fd, buffer, 0, buffer.length, null),
};

export const path = { resolve };

export const process = {
  pid: 1,
  cwd: () => cwd,
  /** @param {string} name */
  chdir(name) {
    cwd = resolve(name);
  },
};

/** Returns what has been written to standard error. */
export function standardError() {
  const { bytes, size } = handle(2).entry;
  return new TextDecoder().decode(bytes.subarray(0, size));
}
