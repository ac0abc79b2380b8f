package dev.likes.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import dev.likes.testkit.Waiting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A page in real Chromium, which remembers the errors that it logs. {@code CHROMIUM} names the program, if it is not on the PATH. */
final class Tab implements AutoCloseable {

    private static final Path ROOT = Path.of(System.getProperty("likes.root"));
    private static final Browser BROWSER = launch();

    final Page page = BROWSER.newPage();
    final List<String> errors = new CopyOnWriteArrayList<>();

    Tab() {
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
    }

    /** Checks the page as it is now, on a phone in the dark and on a desktop in the light, and leaves screenshots in {@code target}. */
    void assertPresentable(String name) {
        page.evaluate(
                Waiting.unchecked(() -> Files.readString(ROOT.resolve("node_modules/axe-core/axe.min.js"))) + ";0");
        for (boolean phone : List.of(true, false)) {
            page.setViewportSize(phone ? 375 : 1280, phone ? 740 : 800);
            page.emulateMedia(
                    new Page.EmulateMediaOptions().setColorScheme(phone ? ColorScheme.DARK : ColorScheme.LIGHT));
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setPath(Path.of("target", "screenshots", name + (phone ? "-phone.png" : "-desktop.png"))));
            assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .as(name + " fits the width")
                    .isEqualTo(true);
            assertThat((List<?>) page.evaluate("""
                    async () => (await axe.run()).violations.filter(found => ['serious', 'critical'].includes(found.impact))
                        .map(found => found.id + ': ' + found.nodes.map(node => node.html))""")).as("axe-core on " + name).isEmpty();
        }
        assertThat(errors).as("console errors").isEmpty();
    }

    @Override
    public void close() {
        page.close();
    }

    private static Browser launch() {
        Stream<Path> onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(directory -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(directory, name)));
        Path chromium = Stream.concat(
                        Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "The browser tests need Chromium: put it on the PATH, or name it in CHROMIUM"));
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
    }
}
