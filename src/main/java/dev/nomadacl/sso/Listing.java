package dev.nomadacl.sso;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param lacking why this cluster has none, if it cannot */
record Listing<T>(int total, List<T> items, @Nullable String lacking) {

    Listing(List<T> items, @Nullable String lacking) {
        this(items.size(), items, lacking);
    }
}
