// This module says where this copy of the app lies. server/app_site.py describes the layout.

/** This is the site's folder. Copies in other folders of one origin share nothing with it. */
export const ROOT = new URL("../../", import.meta.url);
/** This is the version of the running page, which is the name of its folder. */
export const VERSION = new URL("../", import.meta.url).href.slice(ROOT.href.length, -1);
/** The service worker knows this name too. */
export const CACHE = `p2pcards ${ROOT}`;
