package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.JWT;
import static dev.likes.e2e.browser.ButtonPage.USER;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.WaitUntilState;
import dev.likes.e2e.Docs;
import dev.likes.e2e.Shell;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The snippets of docs/button.md, in applications that Vite builds. Each has a {@code show(id, token)}. */
class ButtonFrameworksTest {

    private static final Map<String, String> VUE = Map.of(
            "vite.config.js",
                    "import vue from '@vitejs/plugin-vue'; export default { plugins: [%s] };"
                            .formatted(snippet("js", "isCustomElement")),
            "App.vue", """
                <script setup>
                import { shallowRef } from 'vue';
                const [article, token, openLogin] = [shallowRef(), shallowRef(), () => window.logins++];
                window.show = (id, given) => { article.value = { id }; token.value = given };
                </script><template><template v-if="article">%s</template></template>""".formatted(snippet("vue", "like-button")),
            "main.js", "import { createApp } from 'vue'; import App from './App.vue'; createApp(App).mount('#app');");

    private static final Map<String, String> REACT =
            Map.of("Likes.tsx", """
                import type { LikeToken } from './like-button';
                type Props = { article: { id: string }, token: LikeToken, openLogin(): void };
                export const Likes = ({ article, token, openLogin }: Props) => (%s);
                document.addEventListener('like-changed', (event) => event.detail.count.toFixed());
                // @ts-expect-error An id is a string.
                export const Wrong = () => <like-button biz-type="article" biz-id={42} />;""".formatted(snippet("jsx", "like-button")), "main.js", """
                import { StrictMode, createElement } from 'react';
                import { createRoot } from 'react-dom/client';
                import { Likes } from './Likes.tsx';
                const root = createRoot(document.querySelector('#app'));
                window.show = (id, token) => root.render(
                  createElement(StrictMode, {}, createElement(Likes, { article: { id }, token, openLogin: () => window.logins++ })));""");

    @ParameterizedTest
    @ValueSource(strings = {"Vue", "React"})
    void theSnippetWorksWithTheScriptBeforeAndAfterTheApplication(String framework, @TempDir Path project)
            throws IOException {
        Map<String, String> files = new HashMap<>(framework.equals("Vue") ? VUE : REACT);
        files.put("like-button.d.ts", SERVICE.http().get("/like-button.d.ts").text());
        files.put("index.html", """
                <!doctype html><html><head><title>An application</title><link rel=icon href=data:,>%s
                <script>var logins = 0</script><script type=module src=/main.js></script></head><body><div id=app></div></body></html>""".formatted(snippet("html", "like-button.js")
                .lines()
                .findFirst()
                .orElseThrow()
                .replace("https://likes.example.com", SERVICE.url())));
        files.forEach((name, text) -> Waiting.unchecked(() -> Files.writeString(project.resolve(name), text)));
        Shell shell = Shell.withNode(project);
        shell.succeed("vite build");
        if (framework.equals("React")) {
            shell.succeed("tsc --noEmit --strict --jsx react-jsx --module preserve Likes.tsx");
        }

        for (boolean scriptFirst : List.of(true, false)) {
            try (var tab = new ButtonPage();
                    var assets = Files.list(project.resolve("dist/assets"))) {
                for (Path asset : assets.toList()) {
                    tab.site.serve("/assets/" + asset.getFileName(), "text/javascript", Files.readString(asset));
                }
                assertWorks(
                        tab,
                        tab.site.serve("/", "text/html", Files.readString(project.resolve("dist/index.html"))),
                        scriptFirst);
            }
        }
    }

    /** The application starts while like-service gives no answer for its script. */
    private static void assertWorks(ButtonPage tab, String address, boolean scriptFirst) {
        long first = newId();
        long second = newId();
        LIKES.like("article", second, USER);
        try {
            Route script = tab.hold(
                    "**/like-button.js",
                    () -> tab.page.navigate(
                            address, new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED)));
            if (scriptFirst) {
                script.resume();
                tab.page.evaluate("customElements.whenDefined('like-button').then(() => 0)");
            }
            tab.page.evaluate("show('%d', async () => '%s')".formatted(second, JWT));
            tab.page.waitForFunction("document.querySelector('like-button')");
            if (!scriptFirst) {
                script.resume();
            }
            tab.assertShows("app", true, "1");

            tab.page.evaluate("show('%d', '%s')".formatted(first, JWT));
            tab.assertShows("app", false, "0");
            tab.click("app");
            tab.eventually(() ->
                    assertThat(LIKES.status("article", first, USER).liked()).isTrue());
            assertThat(tab.errors).isEmpty();

            tab.page.evaluate("show('%d', null)".formatted(first));
            tab.assertShows("app", false, "1");
            tab.click("app");
            tab.eventually(() -> assertThat(tab.page.evaluate("logins")).isEqualTo(1));
        } finally {
            LIKES.unlike("article", first, USER);
            LIKES.unlike("article", second, USER);
        }
    }

    private static String snippet(String language, String text) {
        return Docs.block("button.md", language, text);
    }
}
