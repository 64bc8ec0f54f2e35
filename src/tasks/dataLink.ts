// A model names a CSV by a link: the path from the model's folder, with forward slashes. Where there is no such
// path, the link is absolute (another drive or a share) or a URI (another file system).
import path, { type PlatformPath } from 'node:path';

/** A scheme has two letters or more, so a drive is none. */
export function isUriLink(link: string): boolean {
  return /^[a-z][\w+.-]+:/i.test(link);
}

export function linkBetween(modelFile: string, dataFile: string, paths: PlatformPath = path): string {
  const [folder, data] = [paths.resolve(modelFile, '..'), paths.resolve(dataFile)];
  const [from, to] = [folder, data].map((each) => paths.parse(each).root.toLowerCase());
  const link = (from === to ? paths.relative(folder, data) : data).replaceAll(paths.sep, '/');
  return isUriLink(link) ? `./${link}` : link;
}

/** The file that a link which is no URI leads to. */
export function linkedFile(modelFile: string, link: string, paths: PlatformPath = path): string {
  return paths.resolve(modelFile, '..', link);
}
