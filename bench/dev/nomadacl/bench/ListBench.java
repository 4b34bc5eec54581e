package dev.nomadacl.bench;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.WaitUntilState;
import dev.nomadacl.e2e.Browsers;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Words;

/** From asking for the token list until its first rows show, in a fresh Chromium profile each time. */
final class ListBench {
    private static final int VISITS = 5;
    private static final Page.NavigateOptions AT_ONCE = new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT);

    /** Checked in the page at each frame, so that the driver's polling is not measured. */
    private static final String FIRST_ROWS = """
            () => new Promise(done => {
              const look = () => document.querySelector('tbody tr a') ? requestAnimationFrame(() => done(performance.now())) : requestAnimationFrame(look);
              look();
            })""";

    private ListBench() {}

    static void run(Report report) {
        try (Lab lab = new Lab()) {
            lab.start();
            report.figure("The console, first visit after start", console(lab), "ms");
            compare(lab, report, 100, 5);
            compare(lab, report, 1_000, 10);
        }
    }

    private static void compare(Lab lab, Report report, int tokens, double target) {
        lab.bare().create(tokens - lab.rig().admin().tokens().size(), 8, BareClient::tokenBody);
        double nomad = Report.median(VISITS, () -> nomadUi(lab.rig()));
        double console = Report.median(VISITS, () -> console(lab));
        report.figure("Nomad's UI, " + Words.count(tokens, "token"), nomad, "ms");
        report.figure("The console, " + Words.count(tokens, "token"), console, "ms");
        report.atLeast("  sooner by", nomad / console, target);
    }

    /** Signs in without a page, so that no asset is cached. */
    static double console(Lab lab) {
        Page page = Browsers.open(lab.console().address());
        String csrf = WebUser.csrfIn(page.request().get("/login").text());
        page.request()
                .post(
                        "/login",
                        RequestOptions.create()
                                .setMaxRedirects(0)
                                .setForm(FormData.create()
                                        .set("token", lab.rig().operatorSecret())
                                        .set("_csrf", csrf)));
        return firstRows(page, "/tokens");
    }

    private static double nomadUi(Rig rig) {
        Page page = Browsers.open(rig.nomad().address());
        page.addInitScript("localStorage.nomadTokenSecret = '" + rig.operatorSecret() + "'");
        return firstRows(page, "/ui/administration/tokens");
    }

    private static double firstRows(Page page, String path) {
        page.navigate(path, AT_ONCE);
        double millis = ((Number) page.evaluate(FIRST_ROWS)).doubleValue();
        page.context().close();
        return millis;
    }
}
