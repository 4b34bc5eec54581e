package dev.nomadacl.audit.pages;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.Found;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.Requests;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** One page of the log, with the links that lead on from it. */
public record AuditList(
        Place place, Query query, Found found, @Nullable String problem) {
    private static final int BAR_HEIGHT = 100;
    private static final int LOWEST_BAR = 3;

    /** @param before 0 for the newest page */
    public record Place(String q, int before, boolean views, boolean live) {
        public String link(String path, String key, String value) {
            return Requests.link(path, "q", q, "views", views ? "true" : "", "live", live ? "true" : "", key, value);
        }

        public String url() {
            return link("/audit", "before", before == 0 ? "" : String.valueOf(before));
        }

        public String searching(String other) {
            return new Place(other, 0, views, live).url();
        }

        public String switchingViews() {
            return new Place(q, 0, !views, live).url();
        }

        public String switchingLive() {
            return new Place(q, 0, views, !live).url();
        }
    }

    public @Nullable String older() {
        Long older = found.older();
        return older == null ? null : new Place(place.q(), older.intValue(), place.views(), false).url();
    }

    public String inBatch(String id) {
        return new Place(query.with("batch", id).toString(), 0, place.views(), false).url();
    }

    public String during(Found.Bar bar) {
        return place.searching(
                query.with("time", bar.from() + ".." + bar.to().minusSeconds(1)).toString());
    }

    public long tallest() {
        return found.bars().stream().mapToLong(Found.Bar::events).max().orElse(0);
    }

    /** In hundredths. A single error beside a large batch still shows. */
    public long height(long count) {
        return count == 0 ? 0 : Math.max(LOWEST_BAR, count * BAR_HEIGHT / tallest());
    }

    public Duration step() {
        return Duration.between(found.bars().get(0).from(), found.bars().get(0).to());
    }

    public String title(Found.Fold fold) {
        AuditEvent start = fold.start();
        return !start.fact("total").isMissingNode()
                ? StringUtils.capitalize(start.fact("action").asString("").toLowerCase(Locale.ROOT)) + " "
                        + Words.count(start.fact("total").asLong(0), "token") + ": "
                        + start.fact("names").asString("")
                : "Batch " + start.batchId();
    }

    public boolean hidSomething() {
        return place.q().contains(Uuids.MASK);
    }
}
