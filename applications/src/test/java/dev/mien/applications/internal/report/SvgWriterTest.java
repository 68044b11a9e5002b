package dev.mien.applications.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import java.io.StringReader;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class SvgWriterTest {
    @Test
    void standaloneFileIsWellFormedAndPreservesUserText() throws Exception {
        String text = "<b>&%s";
        String markup = SvgWriter.standalone(100, 50, "", text)
                .addRectangle(new Box(0, 0, 10, 10), "#fff", text)
                .addLine(new Point(0, 0), new Point(1, 1), "stroke=\"#000\"")
                .addCircle(new Point(5, 5), 2, "")
                .addText(new Point(1, 2), "", text)
                .toMarkup();

        Element root = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(markup)))
                .getDocumentElement();

        assertThat(root.getNamespaceURI()).isEqualTo("http://www.w3.org/2000/svg");
        assertThat(root.getAttribute("viewBox")).isEqualTo("0 0 100 50");
        assertThat(root.getTextContent()).isEqualTo(text.repeat(3));
    }

    @Test
    void roundsCoordinatesToOneDecimal() {
        assertThat(SvgWriter.formatCoordinate(11.96)).isEqualTo("12");
        assertThat(SvgWriter.formatCoordinate(-0.26)).isEqualTo("-0.3");
    }
}
