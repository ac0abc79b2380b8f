package dev.likes.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import dev.likes.testkit.Http;
import dev.likes.testkit.Servers;
import dev.likes.testkit.Waiting;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One person's browser, whose windows share their storage and their connections, and whose Back uses the back/forward cache.
 * It is Chromium, or with {@code test.browser=firefox} Firefox.
 */
interface Profile extends AutoCloseable {

    Window newWindow();

    @Override
    void close();

    static Profile start() {
        return "firefox".equals(System.getProperty("test.browser")) ? new Firefox() : new Chromium();
    }

    interface Window {

        /** The value of an expression, as text. */
        String run(String expression);

        default void assertGives(String expression, String value) {
            Waiting.eventually(() -> assertThat(run(expression)).as(expression).isEqualTo(value));
        }

        /** Leaves the page as a link would. Without a user's gesture, a script's navigation would replace it in the history. */
        void open(String url);

        default void back() {
            String left = run("location.href");
            run("void setTimeout(() => history.back())");
            assertGives("location.href != '" + left + "' && document.readyState", "complete");
        }
    }

    /** Playwright loses track of a page that comes out of the cache, so this speaks Chromium's own protocol. */
    final class Chromium implements Profile {

        private final BrowserContext context = Tab.BROWSER.newContext();

        @Override
        public Window newWindow() {
            CDPSession session = context.newCDPSession(context.newPage());
            return new Window() {
                @Override
                public String run(String expression) {
                    var call = new JsonObject();
                    call.addProperty("expression", "(async () => String(await (" + expression + ")))().catch(String)");
                    call.addProperty("awaitPromise", true);
                    try {
                        return session.send("Runtime.evaluate", call)
                                .getAsJsonObject("result")
                                .get("value")
                                .getAsString();
                    } catch (com.microsoft.playwright.PlaywrightException betweenPages) {
                        return betweenPages.toString();
                    }
                }

                @Override
                public void open(String url) {
                    var call = new JsonObject();
                    call.addProperty("url", url);
                    session.send("Page.navigate", call);
                    assertGives("location.href == '" + url + "' && document.readyState", "complete");
                }
            };
        }

        @Override
        public void close() {
            context.close();
        }
    }

    final class Firefox implements Profile {

        private final Http driver = Servers.shared().geckodriver().http();
        private final String session = "/session/"
                + post("/session", Map.of("capabilities", Map.of()))
                        .get("sessionId")
                        .stringValue();

        @Override
        public Window newWindow() {
            String handle = post(session + "/window/new", Map.of("type", "window"))
                    .get("handle")
                    .stringValue();
            return new Window() {
                @Override
                public String run(String expression) {
                    String script = "return (async () => String(await window.eval(arguments[0])))().catch(String)";
                    return inWindow("/execute/sync", Map.of("script", script, "args", List.of(expression)))
                            .toString()
                            .replaceAll("^\"|\"$", "");
                }

                @Override
                public void open(String url) {
                    inWindow("/url", Map.of("url", url));
                }

                private JsonNode inWindow(String command, Object body) {
                    post(session + "/window", Map.of("handle", handle, "focus", false));
                    return post(session + command, body);
                }
            };
        }

        private JsonNode post(String path, Object body) {
            return driver.sendJson("POST", path, JsonMapper.shared().writeValueAsString(body))
                    .json()
                    .get("value");
        }

        @Override
        public void close() {
            driver.send("DELETE", session);
        }
    }
}
