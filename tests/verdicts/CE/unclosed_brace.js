// Leaves a brace open.
function main() {
