# Uses a multiprocessing pool, whose locks live in /dev/shm.
import multiprocessing

if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        print(" ".join(pool.map(str, input().split())))
