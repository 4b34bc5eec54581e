package dev.nomadacl.findings;

import dev.nomadacl.web.Requests;
import java.time.LocalDate;
import java.util.List;

/**
 * The cluster at a glance.
 *
 * @param expiries today and the days after it, in UTC
 * @param findings most severe first, with those that are wholly accepted
 */
public record Overview(Counts counts, List<Day> expiries, List<Finding> findings) {
    public record Counts(
            int tokens, int management, int expireWithin24Hours, int neverExpire, int policies, int roles) {}

    public record Day(LocalDate date, int tokens) {
        public String link() {
            return Requests.link("/tokens", "q", "expires:" + date + " -is:expired");
        }
    }

    public int busiestDay() {
        return expiries.stream().mapToInt(Day::tokens).max().orElse(0);
    }

    /** In hundredths of the chart's height, and never too small to see. */
    public int height(Day day) {
        return day.tokens() == 0 ? 0 : Math.max(2, (int) (100L * day.tokens() / busiestDay()));
    }
}
