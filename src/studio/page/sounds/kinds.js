// What can be done with a file, by its name. The server has already said that it is an asset.

/** @typedef {import("../link.js").ProjectFile} ProjectFile */

/** @param {string} path */
export const isOsfx = (path) => /\.osfx$/i.test(path);

/** @param {string} path */
export const isProcedural = (path) => /\.(osfx|sfs|sfxr|sfxj|rfx|b58|json)$/i.test(path);

/** @param {ProjectFile} file */
export const isPlayable = (file) => file.role === "sound" || file.role === "audio";

/** @param {ProjectFile} file */
export const isText = (file) => !["audio", "head", "mesh"].includes(file.role) || isOsfx(file.path);

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {ProjectFile} file */
export const kindOf = (file) => (isProcedural(file.path) ? "sfx" : file.role);
