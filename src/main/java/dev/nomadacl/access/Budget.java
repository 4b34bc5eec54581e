package dev.nomadacl.access;

/** Bounds a comparison, since patterns with many stars can overlap in exponentially many ways. */
final class Budget {
    private long left;

    Budget(long steps) {
        left = steps;
    }

    boolean spend(int steps) {
        left -= steps;
        return lasted();
    }

    boolean lasted() {
        return left >= 0;
    }
}
