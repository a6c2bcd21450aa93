import { testFaults, testSound } from '../../support/library.js';

const REDUCED = '## Motion\n\n- Respect `prefers-reduced-motion`.';
const SCALE = '## Durations\n\n- Fast: 200ms\n- Slow: 400ms';
const SPINNER =
  '@keyframes spin { to { transform: rotate(1turn) } } .spin { width: 20px; height: 20px; background: #7a3e9d; animation: spin 900ms linear infinite }';

testFaults({
  'a transition of something that the hover leaves alone': {
    css: '.go { transition-property: color }',
    gap: 'blocker transition/button-primary/transition-property/color',
    target: 'background-color',
    at: 'transition-property',
  },
  'a slow transition': {
    css: 'button { transition: color 200ms ease-in-out, background-color 0.7s ease-in-out }',
    gap: 'blocker transition/button-primary/transition-duration/700ms',
    target: '200ms',
    at: '0.7s',
  },
  'another easing': {
    css: '.go { transition-timing-function: linear }',
    gap: 'blocker transition/button-primary/transition-timing-function/linear',
  },
  'a hover that snaps': {
    css: '.go { transition: none }',
    gap: 'blocker transition/button-primary/transition/none',
    at: 'transition: none',
  },
  'a slow transition on something else': {
    design: SCALE,
    css: '.tile { transition: opacity 2s ease-in-out }',
    gap: 'major duration/transition-duration/2000ms',
  },
  'a slow entrance': {
    design: SCALE,
    css: '@keyframes in { from { opacity: 0 } } h1 { animation: in 1.5s ease-in-out }',
    gap: 'major duration/animation-duration/1500ms',
    at: '1.5s',
  },
  'an animated height, where the design limits what moves': {
    design: '## Motion\n\n- Animate only: `opacity`, `transform`, `color`',
    css: '.tile { transition: height 200ms ease-in-out }',
    gap: 'major animated-property/transition-property/height',
  },
  'a stagger with another step': {
    design: '## Motion\n\n- Stagger: 60ms',
    css: '@keyframes in { from { opacity: 0 } } .tile { animation: in 200ms ease-in-out both }\n.tile + .tile { animation-delay: 400ms }',
    gap: 'major stagger/stagger/animation-delay/400ms apart',
    at: '400ms',
  },
  'motion that goes on under prefers-reduced-motion': {
    design: REDUCED,
    css: SPINNER,
    html: '<div class="spin"></div>',
    gap: 'major reduced-motion/reduced-motion/animation/moves',
    on: '.spin',
  },
});

testSound({
  'an entrance, where the design times only hovers': {
    css: '@keyframes in { from { opacity: 0 } } h1 { animation: in 700ms ease-out }',
  },
  'a duration within a fifth': { css: 'button { transition-duration: 0.23s }' },
  'the same easing as a curve': { css: 'button { transition-timing-function: cubic-bezier(0.42, 0, 0.58, 1) }' },
  'a spinner': { css: SPINNER, html: '<div class="spin"></div>' },
  'a spinner that stops under prefers-reduced-motion': {
    design: REDUCED,
    css: `${SPINNER} @media (prefers-reduced-motion: reduce) { .spin { animation: none } }`,
    html: '<div class="spin"></div>',
  },
  'a browser that prefers reduced motion': {
    css: '@media (prefers-reduced-motion: reduce) { * { transition: none !important } }',
    context: { contextOptions: { reducedMotion: 'reduce' } },
  },
  'a touch screen, where nothing hovers': {
    swap: [[/\.go:hover.*/, '@media (hover: hover) { $& }']],
    context: { isMobile: true, hasTouch: true, viewport: { width: 390, height: 800 } },
  },
});
