/** Joins class names; of two Tailwind classes that conflict, the later wins. */
export { twMerge as cn } from 'tailwind-merge'
