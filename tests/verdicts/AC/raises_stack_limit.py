# Raises its stack limit, as contestants do before deep recursion.
import resource

resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, resource.getrlimit(resource.RLIMIT_STACK)[1]))
print(input())
