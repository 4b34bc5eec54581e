package dev.nomadacl.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A signed-in browser, addressed as a person would: by roles and labels. A script error or a CSP report fails the test. */
final class ConsolePage implements AutoCloseable {
    private final Page page;
    private final List<String> scriptErrors = new ArrayList<>();

    ConsolePage(Rig rig) {
        this(Browsers.signedIn(rig.console().address(), rig.operatorSecret()));
    }

    ConsolePage(Page page) {
        this.page = page;
        page.onPageError(scriptErrors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
                scriptErrors.add(message.text());
            }
        });
    }

    Page page() {
        return page;
    }

    void open(String path) {
        page.navigate(path);
    }

    Locator field(String label) {
        return page.getByLabel(Pattern.compile("^\\s*" + label + "\\b"))
                .filter(new Locator.FilterOptions().setVisible(true));
    }

    Locator tick(String label) {
        return page.getByRole(AriaRole.CHECKBOX, new Page.GetByRoleOptions().setName(label))
                .or(page.getByRole(AriaRole.RADIO, new Page.GetByRoleOptions().setName(label)));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator menu(String name) {
        return page.locator("summary", new Page.LocatorOptions().setHasText(name));
    }

    Locator confirmation() {
        return page.getByLabel("to confirm");
    }

    Locator search() {
        return page.getByRole(AriaRole.SEARCH).getByRole(AriaRole.SEARCHBOX);
    }

    Locator rows() {
        return page.locator("tbody tr");
    }

    void awaitText(String text) {
        page.getByRole(AriaRole.MAIN).getByText(text).first().waitFor();
    }

    /** For a test in which a request is meant not to be sent. Any other script error still fails it. */
    void excuseFailedSend() {
        scriptErrors.removeIf(error -> error.matches("htmx:(afterRequest|sendError),.*"));
    }

    /** Waits on a batch's page for its end, and gives its id. */
    String awaitDone() {
        page.locator("h1", new Page.LocatorOptions().setHasText("done")).waitFor();
        return page.url().replaceFirst(".*/batches/", "");
    }

    String download(Locator control) {
        try {
            return Files.readString(page.waitForDownload(control::click).path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        page.context().close();
        assertThat(scriptErrors).isEmpty();
    }
}
