package dev.likes.service.admin.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.engine.Bulk;
import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.Rules;
import dev.likes.service.model.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people have them. */
class FilesTest {

    private static final BizType TYPE = new BizType(
            1,
            "article",
            1,
            BizType.Durability.WRITE_BEHIND,
            BizType.Events.NONE,
            "",
            Rules.SERVICES_ONLY,
            IdKind.NUMBER,
            Reactions.NONE);

    private static final String CLEAN = "biz_id,user_id,liked_at\n9007199254740993,7,2025-01-12T21:08:20Z\n2,8,\n";

    static Stream<Named<byte[]>> variants() {
        return Stream.of(
                text("Windows line ends, none at the end", CLEAN.strip().replace("\n", "\r\n")),
                text("a byte-order mark and semicolons", "\uFEFF" + CLEAN.replace(',', ';')),
                Named.of("UTF-16 with tabs", CLEAN.replace(',', '\t').getBytes(StandardCharsets.UTF_16)),
                Named.of(
                        "GBK in a column that is ignored",
                        "备注,biz_id,user_id,liked_at\n好,9007199254740993,7,1736716100\n赞,2,8,\n"
                                .getBytes(Charset.forName("GBK"))),
                text(
                        "a MySQL client's dump",
                        "id\tuser_id\tbiz_id\tcreate_time\tnote\n1\t7\t9007199254740993\t2025-01-12 22:08:20\t\"so\" good\n2\t8\t2\tNULL\t5\" tall\n"),
                text(
                        "a title, empty rows and a separator hint",
                        "sep=;\nLikes, all of them;;\n;;\n\n"
                                + CLEAN.replace(',', ';').replace("\n2", "\n;;\n\n2")),
                text(
                        "quotes and padding",
                        "\"Biz ID\", \"userId\" , Liked At \n\"9007199254740993\", \"7\" ,\u00A02025/1/12 22:08:20 \n'2,=\"8\",\"\"\n"),
                text(
                        "a note over two lines",
                        "biz_id,note,user_id,liked_at\n9007199254740993,\"one,\ntwo\",7,1736716100000\n2,,8.0,\n"),
                text("a separator at the end of each line", CLEAN.replace("\n", ",\n")));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void aSavedVariantGivesTheCleanFilesResult(byte[] file) throws IOException {
        assertThat(read(file)).containsExactly("9007199254740993 7 1736716100000", "2 8 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1.87123E+18,1,             | rounded
            1871230000000000000.0,1,   | plain digits
            "1,234",1,                 | plain digits
            1.000,1,                   | plain digits
            0,1,                       | from 1
            1,NULL,                    | user_id is empty
            1,2                        | 2 values
            1,2,3,4                    | 4 values
            1,1,01/02/2025 10:00       | day or the month
            1,1,01.02.2025             | date-order
            1,1,25.12.24               | four digits
            1,1,25-Dec-24              | four digits
            1,1,13/13/2024             | not a real date
            1,1,31 Feb 2025            | not a real date
            1,1,12 Janvier 2025        | not a time
            1,1,12 Jan 2025 13:00 PM   | not a real date
            1,1,12 Jan 2025 10:00 CST  | not a time
            1,1,Jan 2025               | not a time
            42.5,1,                    | plain digits
            1,1,2025-10-26 02:30:00    | twice
            1,1,2025-03-30 02:30:00    | never occurred
            1,1,2025-02-30             | not a real date
            1,1,0000-00-00 00:00:00    | not a real date
            1,1,45669.5                | day number
            1,1,20250112               | without separators
            1,1,20250112220820         | future
            1,1,1.73672E+12            | plain digits
            """)
    void aDoubtfulRowIsRejectedWithItsLineAndCause(String row, String cause) throws IOException {
        assertThat(read(("Title\nbiz_id,user_id,liked_at\n" + row + "\n5,6,\n").getBytes(UTF_8)))
                .satisfiesExactly(
                        good -> assertThat(good).isEqualTo("5 6 0"),
                        bad -> assertThat(bad).startsWith("line 3: ").contains(cause));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                                  | empty
            1,2\\n3,4                                           | lacks biz_id and user_id
            biz_id;who\\n1;2                                    | lacks user_id
            biz_id,user_id,BIZ ID\\n1,2,3                       | twice
            biz_id,user_id,note\\n1,2,"a\\n3,4,b\\n5,6,c"       | line 2 takes the following rows
            """)
    void aFileThatCannotBeReadSafelyIsRefusedWithTheCause(String file, String cause) {
        assertThatThrownBy(() -> read(file.replace("\\n", "\n").getBytes(UTF_8)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"42.0", "42.00", "42.0000", "\"42,0\"", "042.0"})
    void anIdWithZerosAfterThePointIsThatWholeNumber(String id) throws IOException {
        assertThat(read("biz_id,user_id\n" + id + ",1234.000\n", "")).containsExactly("42 1234 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            25.12.2024                                  |                        | 2024-12-24T23:00:00Z
            25.12.2024 15:04                            |                        | 2024-12-25T14:04:00Z
            12/25/2024 3:04:05 PM                       |                        | 2024-12-25T14:04:05Z
            25/12/2024, 12:04 a.m.                      |                        | 2024-12-24T23:04:00Z
            05.05.2024                                  |                        | 2024-05-04T22:00:00Z
            01/02/2025                                  | date-order=day-first   | 2025-01-31T23:00:00Z
            01/02/2025                                  | date-order=month-first | 2025-01-01T23:00:00Z
            1 Feb 2025                                  | date-order=month-first | 2025-01-31T23:00:00Z
            01-FEB-2025 12:30 PM                        |                        | 2025-02-01T11:30:00Z
            September 2nd, 2024 at 3:04\u202FPM         |                        | 2024-09-02T13:04:00Z
            Sept. 2, 2024                               |                        | 2024-09-01T22:00:00Z
            2024-Aug-02                                 |                        | 2024-08-01T22:00:00Z
            Wed, 25 Dec 2024 15:04:05 GMT               |                        | 2024-12-25T15:04:05Z
            Wed Dec 25 15:04:05 +0800 2024              |                        | 2024-12-25T07:04:05Z
            Wed Dec 25 2024 15:04:05 GMT-0500 (Eastern) |                        | 2024-12-25T20:04:05Z
            2024年12月25日 15:04                        | zone=Asia/Shanghai     | 2024-12-25T07:04:00Z
            2024-12-25T15:04:05.678+02                  |                        | 2024-12-25T13:04:05.678Z
            """)
    void aTimeThatCanBeOnlyOneMomentIsRead(String time, String option, Instant moment) throws IOException {
        assertThat(read("biz_id;user_id;liked_at\n1;2;" + time, option == null ? "" : option))
                .containsExactly("1 2 " + moment.toEpochMilli());
    }

    @Test
    void aDateAgainstTheStatedOrderIsRejected() throws IOException {
        assertThat(read("biz_id,user_id,liked_at\n1,2,12/25/2024", "date-order=day-first"))
                .singleElement()
                .asString()
                .contains("not a real date");
    }

    @Test
    void anotherSystemsNamesTakeThePlaceOfTheUsualOnes() throws IOException {
        assertThat(read(
                        "Votes\nuser_id,Comment-ID,voter id,时间,created_at\n1,2,3,1736716100,x\n",
                        "columns=biz_id:comment-id,userId:voter-id,liked_at:时间"))
                .containsExactly("2 3 1736716100000");
        assertThat(read("liked,user_id\n7,8\n", "columns=biz_id:liked")).containsExactly("7 8 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            columns=liked_at:when      | lacks 'when' (for liked_at)
            columns=biz_id:user_id     | lacks user_id
            columns=movieId:biz_id     | before the colon
            columns=biz_id             | before the colon
            columns=biz_id:a,user_id:A | twice
            columns=biz_id:a,biz_id:b  | twice
            date-order=dmy             | day-first or month-first
            dry-run=                   | true or false
            dry-run=ture               | true or false
            columns=biz_id:1,user_id:2 | header=false if it is a place
            """)
    void anOptionThatDoesNotFitIsRefusedWithTheCause(String option, String cause) {
        assertThatThrownBy(() -> read(CLEAN, option))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "赞", "\"\""})
    void rowsAreTakenUpToTheStatedLengthAndRefusedPastIt(String character) throws IOException {
        String longest = "1,2,\"" + character.repeat(CsvFile.MAX_ROW_CHARACTERS - 2) + "\"\n";
        String header = "biz_id,user_id,note\n";
        assertThat(read(longest.repeat(19) + header + longest.repeat(3), ""))
                .containsExactly("1 2 0", "1 2 0", "1 2 0");
        assertThatThrownBy(() -> read(header + "1" + longest, ""))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("65536");
    }

    private static List<String> read(byte[] bytes) throws IOException {
        return read(bytes, "");
    }

    private static List<String> read(String file, String option) throws IOException {
        return read(file.getBytes(UTF_8), option);
    }

    /** The changes, then the rejections. The zone is Berlin's, unless the option names another. */
    private static List<String> read(byte[] bytes, String option) throws IOException {
        Map<String, String[]> query = new HashMap<>(Map.of("zone", new String[] {"Europe/Berlin"}));
        Stream.of(option.split("&"))
                .forEach(pair -> query.put(pair.replaceFirst("=.*", ""), new String[] {pair.replaceFirst(".*?=", "")}));
        List<String> results = new ArrayList<>();
        RowReader.read(
                        TYPE,
                        new ByteArrayInputStream(bytes),
                        ImportOptions.of(TYPE, List.of("article", "comment"), query),
                        new IdReader(new byte[16], IdKind.NUMBER),
                        Instant.parse("2026-01-01T00:00:00Z"),
                        change -> results.add(
                                change.key().bizId() + " " + change.key().userId() + " " + change.at()))
                .report(new Bulk.Totals(0, 0), 0)
                .rejectedRows()
                .forEach(row -> results.add("line " + row.line() + ": " + row.reason()));
        return results;
    }

    private static Named<byte[]> text(String name, String file) {
        return Named.of(name, file.getBytes(UTF_8));
    }
}
