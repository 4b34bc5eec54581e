package dev.nomadacl.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ViewportSize;

/** A page passes axe in light at desktop width and in dark at phone width, and nothing in it scrolls sideways. */
final class Looks {
    private static final String TOO_WIDE = """
            () => [...document.querySelectorAll('html, .card, .table-wrap, .groups, .options')]
                .filter(box => box.scrollWidth > box.clientWidth + 1)
                .map(box => `${box.localName}.${box.className} by ${box.scrollWidth - box.clientWidth} px`)
                .join(', ')""";

    private Looks() {}

    static void check(Page page) {
        ViewportSize desktop = page.viewportSize();
        page.waitForLoadState();
        page.waitForFunction("() => !document.querySelector('.htmx-request')");
        assertThat(page.evaluate("document.compatMode")).isEqualTo("CSS1Compat");
        isAccessibleAndFits(page);

        page.setViewportSize(375, 740);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));

        isAccessibleAndFits(page);
        page.setViewportSize(desktop.width, desktop.height);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
    }

    private static void isAccessibleAndFits(Page page) {
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
        assertThat((String) page.evaluate(TOO_WIDE))
                .as("too wide at %d px", page.viewportSize().width)
                .isEmpty();
    }
}
