/** A CSV of random numbers and classes. It is slow to train on, because every fold grows a large tree. */
exports.noise = (rows) => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647);
  const row = () => `${Array.from({ length: 8 }, () => random() / 1000).join(',')},c${random() % 5}\n`;
  return `a,b,c,d,e,f,g,h,y\n${Array.from({ length: rows }, row).join('')}`;
};
