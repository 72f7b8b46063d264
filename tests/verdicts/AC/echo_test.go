// Echoes, from a file whose name Go would take for a test.
package main

import (
	"io"
	"os"
)

func main() { io.Copy(os.Stdout, os.Stdin) }
