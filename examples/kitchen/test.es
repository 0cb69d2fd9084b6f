La salsa está demasiado caliente.
Mi hermana corta el pan con un cuchillo pequeño.
¿Dónde está el aceite de oliva?
Necesitamos leche y dos huevos para el postre.
El perro duerme en la cocina.
Creo que el arroz necesita más agua.
Mi padre ha comprado una botella de vino blanco.
Pon las tazas en la mesa, por favor.
Los niños beben zumo de naranja en el jardín.
¿Quieres un trozo de queso?
No hay mantequilla en la nevera.
Mi abuela hace una sopa con pescado y patatas.
Los platos están en el armario junto al horno.
Después del almuerzo bebemos una taza de café.
Corta las zanahorias en trozos pequeños.
El pastel todavía está en el horno.
Mi hermano dice que el pollo está listo.
¿Quién ha comprado las fresas?
En verano a menudo comemos una ensalada con tomates.
No sé dónde está la olla grande.
Los invitados han traído un pastel.
Mi madre pela las manzanas mientras yo lavo los platos.
La sopa sabe mejor con un poco de limón.
¿Puedes abrir la botella, por favor?
Hemos olvidado el pan.
Las verduras de nuestro jardín son muy buenas.
Si tienes hambre, puedes comer un trozo de pan.
Mi hija quiere hacer un pastel para toda la familia.
La cocina huele a café y pan fresco.
Sirve la carne con patatas y un vaso de vino tinto.
