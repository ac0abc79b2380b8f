package dev.likes.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.e2e.Docs;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Servers;
import dev.likes.testkit.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar by itself, with the settings and the tags of docs/one-jar.md. */
class StaticBlogTest {

    @Test
    void aVisitorsLikeOutlastsAReloadAndARestartAndIsInTheConsolesBackup(@TempDir Path directory) throws IOException {
        try (var tab = new ButtonPage();
                var servers = new Servers(directory)) {
            Path settings = Files.writeString(
                    directory.resolve("application.yml"),
                    Docs.block("one-jar.md", "yaml", "visitors").replace("https://blog.example.com", tab.site.url()));
            Path jar = Files.copy(Application.jarOf("like-service"), directory.resolve("like-service.jar"));
            Application service = servers.application(
                    "jar",
                    jar,
                    Ports.free(),
                    Map.of(
                            "spring.config.additional-location", settings.toString(),
                            "likes.sqlite.file", directory.resolve("likes.db").toString(),
                            "LIKES_ADMIN_TOKEN", Deployment.ADMIN_TOKEN),
                    Application.QUICK.toArray(String[]::new));
            String page = "<!doctype html><link rel=icon href=data:,><main id=a>"
                    + Docs.block("one-jar.md", "html", "visitor").replace("https://likes.example.com", service.url());

            tab.page.navigate(tab.site.serve("/posts/café/", "text/html", page));
            tab.assertShows("a", false, "0");
            tab.page.waitForResponse(
                    reply -> reply.url().endsWith("/likes/post")
                            && reply.ok()
                            && reply.request().method().equals("POST"),
                    () -> tab.click("a"));
            assertThat(tab.errors).isEmpty();
            service.kill();
            service.start();

            tab.page.navigate(tab.site.serve("/posts/café/index.html", "text/html", page) + "?from=feed");
            tab.assertShows("a", true, "1");

            try (var console = new ConsolePage()) {
                console.signIn(service.url(), "post");
                console.assertText(ConsolePage.card("post") + " td", "/posts/café");
                console.assertFlawless("console-one-jar");
                assertThat(console.page.innerText("main")).doesNotContain("Redis");
                assertThat(new SqliteDatabase(console.page
                                        .waitForDownload(() -> console.press("backup"))
                                        .path())
                                .itemNames("post"))
                        .containsValue("/posts/café");
            }
        }
    }
}
