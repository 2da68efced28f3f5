import DOMPurify from 'dompurify';

/** The only properties that a picture's styles may set. None of them can place anything outside it. */
const ALLOWED_PROPERTY =
  /^(fill|stroke|font|text|stop|marker|flood|transform)(-|$)|^(color|opacity|display|visibility|filter|clip-path|paint-order|dominant-baseline|letter-spacing|background-color|rx|ry|r)$/;
/** Matches a value that may load a file. An escape could hide such a value, so it counts too. */
const MAY_LOAD = /\\|url\((?!["']?#)|(image|image-set|src)\(/i;
/** These attributes hold text, which the browser never takes for an address. */
const TEXT_ATTRIBUTE = /^(data-action|aria-label)$/;

export interface SafePicture {
  svg: SVGSVGElement;
  /** The rules of its `<style>` elements. Apply them only inside a shadow root. */
  sheet: CSSStyleSheet;
}

/** Makes SVG text safe to show: it can run nothing, link nowhere and load nothing. Returns nothing if the text is not SVG. */
export function sanitise(text: string): SafePicture | undefined {
  const svg = DOMPurify.sanitize(text, {
    USE_PROFILES: { svg: true, svgFilters: true },
    ADD_TAGS: ['use'],
    FORBID_TAGS: ['a', 'image', 'feImage'],
    FORBID_ATTR: ['tabindex', 'role'],
    RETURN_DOM_FRAGMENT: true,
  })?.querySelector('svg');
  if (!svg) return undefined;

  const rules = [...svg.querySelectorAll('style')].flatMap((style) => {
    style.remove();
    return [...sheetOf(style.textContent).cssRules].filter((rule) => rule instanceof CSSStyleRule);
  });
  for (const element of [svg, ...svg.querySelectorAll<SVGElement>('*')]) cleanAttributes(element);
  const css = rules.map(({ selectorText, style }) => `${selectorText} { ${allowedIn(style)} }`);
  return { svg, sheet: sheetOf(css.join('\n')) };
}

function cleanAttributes(element: SVGElement): void {
  const style = element.getAttribute('style');
  for (const { name, localName, value } of [...element.attributes]) {
    const mayLoad = localName === 'href' ? !value.startsWith('#') : MAY_LOAD.test(value);
    if (name === 'style' || (mayLoad && !TEXT_ATTRIBUTE.test(name))) element.removeAttribute(name);
  }
  if (!style) return;
  // The page's Content-Security-Policy ignores the attribute, but allows styles that a script sets.
  const { style: parsed } = document.createElement('div');
  parsed.cssText = style;
  element.style.cssText = allowedIn(parsed);
}

function allowedIn(style: CSSStyleDeclaration): string {
  return [...style]
    .filter((name) => ALLOWED_PROPERTY.test(name) && !MAY_LOAD.test(style.getPropertyValue(name)))
    .map((name) => `${name}: ${style.getPropertyValue(name)};`)
    .join(' ');
}

/** A sheet that is made in this way ignores `@import`. */
export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}
