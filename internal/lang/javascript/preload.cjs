// Runs before the program, and makes pipes and a read-only folder behave as a terminal and the student's own would.
'use strict';
const fs = require('fs');
const path = require('path');

// Node.js makes a pipe non-blocking. process.exit then loses output, and reading it by number fails with EAGAIN.
for (const name of ['stdin', 'stdout', 'stderr']) {
  const property = Object.getOwnPropertyDescriptor(process, name);
  let stream;
  const get = () => {
    if (!stream) {
      stream = property.get.call(process);
      if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
    }
    return stream;
  };
  Object.defineProperty(process, name, { ...property, get });
}

// Readline drops a line that comes while nothing asks for one, as during a sleep. A person would wait for the question.
function waitForQuestions(reader) {
  const { stdin } = process;
  const { question } = reader;
  let asking = false;
  let held = false;
  let open = true;
  const hold = () => {
    if (!open || asking || reader.listenerCount('line') > 0 || stdin.listenerCount('data') > listeners) return;
    held = true;
    stdin.pause();
    // A paused stream reads ahead once more, and would see the end of the input.
    setImmediate(() => held && stdin.emit('pause'));
  };
  const release = () => {
    if (held && open && !reader.paused) stdin.resume();
    held = false;
  };
  const answer = (chunk) => {
    if (chunk.includes('\n')) asking = false;
  };
  const apply = (call, self, args) => {
    asking = true;
    release();
    return Reflect.apply(call, self, args);
  };
  reader.question = new Proxy(question, { apply, get: (_, key) => (key === custom ? promised : question[key]) });
  const promised = question[custom] && new Proxy(question[custom], { apply });
  stdin.prependListener('data', answer).on('data', hold);
  const listeners = stdin.listenerCount('data');
  reader.on('newListener', (event) => event === 'line' && release());
  const finish = () => {
    release();
    open = false;
  };
  process.once('beforeExit', finish);
  reader.once('close', () => {
    open = false;
    stdin.off('data', answer).off('data', hold);
    process.off('beforeExit', finish);
  });
  process.nextTick(hold);
}

const { custom } = require('util').promisify;
for (const readline of [require('readline'), require('readline').promises].filter(Boolean)) {
  const create = readline.createInterface;
  readline.createInterface = function createInterface(...args) {
    const reader = create(...args);
    if (reader.input === process.stdin) waitForQuestions(reader);
    return reader;
  };
}

// A program may keep its data beside its code, by __dirname. That data is in the working folder.
const sources = path.join(__dirname, 'src') + path.sep;
const home = path.dirname(process.argv[1]);
const work = process.cwd();
const { existsSync, statSync } = fs;

function inWork(name) {
  const file = name instanceof URL && name.protocol === 'file:' ? require('url').fileURLToPath(name) : name;
  if (typeof file !== 'string' || !file.startsWith(sources)) return name;
  const plain = path.resolve(file);
  if (!plain.startsWith(sources)) return name;
  const handedIn = existsSync(plain);
  if (handedIn && (/\.[cm]?js$/.test(plain) || statSync(plain).isDirectory())) return name;
  const atTop = path.join(work, plain.slice(sources.length));
  if (handedIn) return plain.endsWith('.json') && !existsSync(atTop) ? name : atTop;
  const hasPlace = path.dirname(plain) !== home && existsSync(path.dirname(atTop));
  return plain.startsWith(home + path.sep) && !hasPlace ? path.join(work, path.relative(home, plain)) : atTop;
}

const takeOne = 'access appendFile createReadStream createWriteStream exists mkdir open readFile readdir rm rmdir ' +
  'stat truncate unlink writeFile';
for (const [names, paths] of [[takeOne, 1], ['copyFile rename', 2]]) {
  for (const name of names.split(' ')) {
    for (const [owner, key] of [[fs, name], [fs, name + 'Sync'], [fs.promises, name]]) {
      if (!owner[key]) continue;
      const apply = (call, self, args) => Reflect.apply(call, self, args.map((a, i) => (i < paths ? inWork(a) : a)));
      owner[key] = new Proxy(owner[key], { apply });
    }
  }
}
