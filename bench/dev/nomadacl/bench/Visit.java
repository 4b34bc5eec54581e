package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.LoadState;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.WaitUntilState;
import dev.nomadacl.e2e.Browsers;
import dev.nomadacl.testing.WebUser;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A visit to a token list in a fresh Chromium profile.
 *
 * @param millis from asking for the list until its first rows show
 * @param kilobytes all that the page has fetched once it has loaded, as transferred, in thousands of bytes
 */
record Visit(double millis, double kilobytes) {
    private static final Page.NavigateOptions AT_ONCE = new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT);

    /** Checked in the page at each frame, so that the driver's polling is not measured. */
    private static final String FIRST_ROWS = """
            () => new Promise(done => {
              const look = () => document.querySelector('tbody tr a') ? requestAnimationFrame(() => done(performance.now())) : requestAnimationFrame(look);
              look();
              setTimeout(done, 120000, null);
            })""";

    private static final String TRANSFERRED =
            "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)";

    /** Signs in without a page, so that no asset is cached. */
    static Visit toConsole(Lab lab) {
        Page page = Browsers.open(lab.console().address());
        String csrf = WebUser.csrfIn(page.request().get("/login").text());
        FormData form =
                FormData.create().set("token", lab.rig().operatorSecret()).set("_csrf", csrf);
        page.request().post("/login", RequestOptions.create().setMaxRedirects(0).setForm(form));
        return to(page, "/tokens");
    }

    static Visit toNomad(Lab lab) {
        Page page = Browsers.open(lab.rig().nomad().address());
        page.addInitScript("localStorage.nomadTokenSecret = '" + lab.rig().operatorSecret() + "'");
        return to(page, "/ui/administration/tokens");
    }

    static Visit median(int visits, Supplier<Visit> visit) {
        List<Visit> all = Stream.generate(visit).limit(visits).toList();
        return new Visit(
                Timing.median(all.stream().mapToDouble(Visit::millis)),
                Timing.median(all.stream().mapToDouble(Visit::kilobytes)));
    }

    void printSize(String work, Report report) {
        report.row(work, Report.number(kilobytes) + " KB", "Under 150 KB", kilobytes < 150);
    }

    private static Visit to(Page page, String path) {
        try {
            page.navigate(path, AT_ONCE);
            Number millis = (Number) requireNonNull(page.evaluate(FIRST_ROWS), "No rows showed in two minutes");
            page.waitForLoadState(LoadState.LOAD);
            return new Visit(millis.doubleValue(), ((Number) page.evaluate(TRANSFERRED)).doubleValue() / 1_000);
        } finally {
            page.context().close();
        }
    }
}
