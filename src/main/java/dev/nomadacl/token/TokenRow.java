package dev.nomadacl.token;

import dev.nomadacl.web.Download;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token as lists and exports show it.
 *
 * @param ttl the lifetime that it was made with, so that an export can be fed back in
 */
record TokenRow(
        String accessorId,
        String name,
        String type,
        List<String> policies,
        List<String> roles,
        boolean global,
        @Nullable String region,
        String ttl,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable String creator,
        @Nullable String owner,
        @Nullable String note) {

    static final List<Download.Column<TokenRow>> COLUMNS = List.of(
            new Download.Column<>("accessorId", TokenRow::accessorId),
            new Download.Column<>("name", TokenRow::name),
            new Download.Column<>("type", TokenRow::type),
            new Download.Column<>("policies", TokenRow::policies),
            new Download.Column<>("roles", TokenRow::roles),
            new Download.Column<>("global", TokenRow::global),
            new Download.Column<>("region", TokenRow::region),
            new Download.Column<>("ttl", TokenRow::ttl),
            new Download.Column<>("createdAt", TokenRow::createdAt),
            new Download.Column<>("expiresAt", TokenRow::expiresAt),
            new Download.Column<>("creator", TokenRow::creator),
            new Download.Column<>("owner", TokenRow::owner),
            new Download.Column<>("note", TokenRow::note));
}
