package dev.likes.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ForcedColors;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Waiting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** A page in real Chromium, which remembers the errors that it logs. {@code CHROMIUM} names the program, if it is not on the PATH. With neither, it is Playwright's own. */
class Tab implements AutoCloseable {

    private static final String SERIOUS_VIOLATIONS = """
            async () => (await axe.run({ resultTypes: ['violations'] })).violations
                .filter(found => ['serious', 'critical'].includes(found.impact))
                .map(found => found.id + ': ' + found.nodes.map(node => node.html))""";
    static final Browser BROWSER = launch();

    final Page page = BROWSER.newPage();
    final List<String> errors = new CopyOnWriteArrayList<>();
    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<String> uncaught = new CopyOnWriteArrayList<>();

    Tab() {
        page.setDefaultTimeout(60_000);
        page.clock().install();
        page.onRequest(requests::add);
        page.onPageError(uncaught::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
    }

    /** Repeats the check until it passes. Playwright runs listeners and routes only during a call, so each round makes one. */
    void eventually(ThrowingRunnable check) {
        Waiting.eventually(() -> {
            page.title();
            check.run();
        });
    }

    /** Moves the page's clock on, so that no test waits for a timeout or a pause. */
    void skip(Duration time) {
        page.clock().fastForward(time.toMillis());
    }

    /** The same as {@link #eventually}, while the page's clock runs several times too fast. */
    void soon(ThrowingRunnable check) {
        eventually(() -> {
            skip(Duration.ofMillis(500));
            check.run();
        });
    }

    void assertText(String selector, String text) {
        eventually(() -> assertThat(texts(selector)).first().isEqualTo(text));
    }

    void assertSays(String selector, String... parts) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(parts));
    }

    /** The texts of the visible elements. */
    List<String> texts(String selector) {
        return page.locator(selector)
                .filter(new Locator.FilterOptions().setVisible(true))
                .allTextContents();
    }

    /** Runs the action, and returns the first such request that it causes, unsent. Later ones pass. */
    Route hold(String url, Runnable action) {
        List<Route> held = new ArrayList<>();
        page.route(url, route -> {
            if (held.isEmpty()) {
                held.add(route);
            } else {
                route.fallback();
            }
        });
        action.run();
        page.waitForCondition(() -> !held.isEmpty());
        return held.get(0);
    }

    /** As {@link #assertPresentable}, on a page that has met no failure and so must have logged no error. */
    void assertFlawless(String name) {
        assertPresentable(name);
        assertThat(errors).as("console errors").isEmpty();
    }

    /** As {@link #assertFits}, and axe-core finds nothing serious in either look. */
    void assertPresentable(String name) {
        page.evaluate(
                Waiting.unchecked(() -> Files.readString(Checkout.path("node_modules/axe-core/axe.min.js"))) + ";0");
        inBothLooks(
                name,
                () -> assertThat((List<?>) page.evaluate(SERIOUS_VIOLATIONS))
                        .as("axe-core on " + name)
                        .isEmpty());
    }

    /** The page as it is now fits a phone in the dark and a desktop in the light. It leaves screenshots in {@code target}. */
    void assertFits(String name) {
        inBothLooks(name, () -> {});
    }

    private void inBothLooks(String name, Runnable check) {
        for (boolean phone : List.of(true, false)) {
            page.setViewportSize(phone ? 360 : 1280, phone ? 740 : 800);
            page.emulateMedia(
                    new Page.EmulateMediaOptions().setColorScheme(phone ? ColorScheme.DARK : ColorScheme.LIGHT));
            page.evaluate("scrollTo(0, 0)");
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setPath(Path.of("target", "screenshots", name + (phone ? "-phone.png" : "-desktop.png"))));
            assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .as(name + " fits the width")
                    .isEqualTo(true);
            check.run();
        }
        page.emulateMedia(new Page.EmulateMediaOptions().setForcedColors(ForcedColors.ACTIVE));
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "screenshots", name + "-forced.png")));
        page.emulateMedia(new Page.EmulateMediaOptions().setForcedColors(ForcedColors.NONE));
    }

    @Override
    public void close() {
        page.close();
        assertThat(uncaught).as("uncaught errors").isEmpty();
    }

    private static Browser launch() {
        Stream<Path> onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(directory -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(directory, name)));
        Path chromium = Stream.concat(
                        Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(null);
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setChannel(chromium == null ? "chromium" : null)
                        .setIgnoreDefaultArgs(List.of("--disable-back-forward-cache"))
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
    }
}
