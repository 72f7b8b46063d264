// Reads /dev/stdin by name, and recurses far past Node's usual stack.
const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
if (depth(300000) === 300000) process.stdout.write(require("fs").readFileSync("/dev/stdin"));
