/** The site's own address. Everything is found from here, so the site works under any path. */
export const ROOT = new URL("../../../../", import.meta.url);
