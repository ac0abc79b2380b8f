package dev.likes.service.web;

import static dev.likes.service.web.Minifier.minify;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The browser tests run the whole minified button. These are the cases where a shorter script could mean something else. */
class MinifierTest {

    @Test
    void literalsKeepWhatLooksLikeCommentsSpacesAndNames() {
        assertThat(
                        minify(
                                "const url = 'http://a  url' + /[/ ]\\/ url/g.source; // url\nf(`url } ${ url && `${ { a: url }.a } ` }`);"))
                .isEqualTo("let e='http://a  url'+/[/ ]\\/ url/g.source;f(`url } ${e&&`${{a:e}.a} `}`);");
    }

    @Test
    void aVariableThatIsAlsoAPropertyKeepsItsName() {
        assertThat(
                        minify(
                                "let key, other; let short; let member; let alone; f({ key: 1, short }, x.member, [...alone]);"))
                .isEqualTo("let key,other;let short;let member;let e;f({key:1,short},x.member,[...e]);");
    }

    @Test
    void aShortNameIsNeverOneThatTheScriptHas() {
        assertThat(minify("function add(e, t) { return e + t; }")).isEqualTo("function n(e,t){return e+t}");
    }

    @Test
    void signsStayApartAndOnlyASingleParameterLosesItsBrackets() {
        assertThat(minify("f(() => a + +b / c / d, async (value) => value, (a, b) => a++ + b);"))
                .isEqualTo("f(()=>a+ +b/c/d,async e=>e,(a,b)=>a++ +b);");
    }
}
