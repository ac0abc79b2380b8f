package dev.likes.e2e.browser;

import static java.util.stream.Collectors.joining;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The like-service that the browser tests share, on MySQL. The demo site has the types article and comment to itself,
 * the buttons use post, and the console clip and song. The ids of page are text, and those of report UUIDs. A user
 * can give an answer one reaction, and a note several.
 */
final class Instance {

    static final Deployment DEPLOYMENT = new Deployment();
    static final String[] SETTINGS = {
        "likes.cors.allowed-origins=*",
        "likes.types.comment.durability=write-through",
        "likes.types.comment.reactions=up,down",
        "likes.types.article.reactions=heart,clap,idea,laugh",
        "likes.types.article.exclusive=false",
        "likes.types.article.ranking-windows=7d",
        "likes.types.song.ranking-windows=24h,7d",
        "likes.auth.user-ids=text",
        "likes.types.page.ids=text",
        "likes.types.page.visitors=true",
        "likes.types.report.ids=uuid",
        "likes.types.answer.reactions=up,Down",
        "likes.types.note.reactions=heart,laugh,idea",
        "likes.types.note.exclusive=false",
        "likes.types.note.ids=text",
        "likes.types.post.events=none",
        "likes.types.clip.events=merged"
    };
    static final Application SERVICE = DEPLOYMENT.launch(Application.QUICK, SETTINGS);
    static final LikeHttp LIKES = new LikeHttp(SERVICE.url());

    private static final AtomicLong LAST_ID = new AtomicLong(1000);

    private Instance() {}

    /** An id that no other test uses. */
    static long newId() {
        return LAST_ID.incrementAndGet();
    }

    /** Gives an item this many likes, from users that no test signs in as. */
    static void addLikes(String type, long bizId, int count) {
        String csv = IntStream.rangeClosed(1, count)
                .mapToObj(user -> bizId + "," + (1_000_000 + user))
                .collect(joining("\n", "biz_id,user_id\n", ""));
        LIKES.importCsv(type, csv).ok();
    }
}
