package dev.nomadacl.token;

import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of the token list, with the links that lead on from it. */
public record TokenList(
        String q,
        Query query,
        TokenOrder order,
        int page,
        int total,
        List<TokenLine> lines,
        @Nullable String problem) {
    static final int PAGE_SIZE = 50;

    public String url() {
        return url(q, order, page);
    }

    public int first() {
        return (page - 1) * PAGE_SIZE + 1;
    }

    public int last() {
        return first() + lines.size() - 1;
    }

    public @Nullable String previous() {
        return page > 1 ? url(q, order, Math.min(page - 1, Math.max(1, (total + PAGE_SIZE - 1) / PAGE_SIZE))) : null;
    }

    public @Nullable String next() {
        return last() < total ? url(q, order, page + 1) : null;
    }

    /** A click on the column that the list is sorted by turns it round. */
    public String sortedBy(String column) {
        return url(
                q,
                new TokenOrder(column, column.equals(order.column()) ? !order.descending() : column.equals("created")),
                1);
    }

    public @Nullable String direction(String column) {
        if (!column.equals(order.column())) {
            return null;
        }
        return order.descending() ? "descending" : "ascending";
    }

    public String link(String path, String key, String value) {
        return Requests.link(path, key, value, "q", q, "sort", order.parameter());
    }

    public boolean hidSomething() {
        return q.contains(Uuids.MASK);
    }

    static String url(String q, TokenOrder order, int page) {
        return Requests.link(
                "/tokens", "q", q, "sort", order.parameter(), "page", page == 1 ? "" : String.valueOf(page));
    }
}
