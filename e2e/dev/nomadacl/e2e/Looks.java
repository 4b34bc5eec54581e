package dev.nomadacl.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ViewportSize;

/** A page passes axe in light at desktop width and in dark at phone width, where it must not scroll sideways. */
final class Looks {

    private Looks() {}

    static void check(Page page) {
        ViewportSize desktop = page.viewportSize();
        page.waitForLoadState();
        page.waitForFunction("() => !document.querySelector('.htmx-request')");
        assertThat(page.evaluate("document.compatMode")).isEqualTo("CSS1Compat");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        page.setViewportSize(375, 740);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));

        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
        assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(375);
        page.setViewportSize(desktop.width, desktop.height);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
    }
}
