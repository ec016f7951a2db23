// Parses each text on the standard input, and runs none. It notes which kinds of module each can be.
'use strict';
const vm = require('vm');

function parses(parse) {
  try {
    parse();
    return true;
  } catch (error) {
    return false;
  }
}

const given = ['exports', 'require', 'module', '__filename', '__dirname'];
const files = JSON.parse(require('fs').readFileSync(0, 'utf8')).map((text) => ({
  commonjs: parses(() => vm.compileFunction(text.replace(/^#!/, '//'), given)),
  module: parses(() => new vm.SourceTextModule(text)),
}));
require('fs').writeFileSync('survey.json', JSON.stringify(files));
