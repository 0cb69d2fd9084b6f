import { unzip, zip } from '../../src/formats/documents/zip.js';

const NAMESPACES =
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc" xmlns:r="urn:r"';

export const part = (root, body) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<w:${root} ${NAMESPACES}>${body}</w:${root}>`;
export const paragraph = (...content) => `<w:p>${content.join('')}</w:p>`;
export const run = (text, properties = '') =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;

export function archive(files) {
  return zip(
    Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text), modified: new Date(2020, 0) })),
  );
}

export const wordFile = (body, others = {}) =>
  archive({ ...others, 'word/document.xml': part('document', `<w:body>${body}</w:body>`) });

export async function filesIn(bytes) {
  return Object.fromEntries((await unzip(bytes, 'a.docx')).map(({ name, bytes }) => [name, bytes.toString()]));
}

export const bodyOf = async (bytes) => /<w:body>(.*)<\/w:body>/s.exec((await filesIn(bytes))['word/document.xml'])[1];
